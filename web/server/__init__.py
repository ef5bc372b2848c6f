"""Listening on the network: sockets, TLS and addresses."""
