"""A virtual table and its players. They reach the box only through frames and pins, and read only its screen."""
