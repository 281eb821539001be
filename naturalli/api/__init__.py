"""The public functions and classes. Import them from ``naturalli`` itself."""
