"""Joins a camera to the service, and the service to screens."""
