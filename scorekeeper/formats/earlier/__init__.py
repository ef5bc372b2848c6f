"""Formats 1 to 3, whose logs held bare moves. This is frozen: it reads them as they were read, into today's."""
