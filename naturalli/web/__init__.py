"""The page and the JSON API of ``naturalli serve``."""
