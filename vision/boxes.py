"""A place in a picture. It stands apart from the arrays so that the server can start without NumPy."""

Box = tuple[float, float, float, float]  # x0, y0, x1, y1 in the upright picture's pixels
