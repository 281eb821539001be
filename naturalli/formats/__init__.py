"""Users' files, read into typed records.

A batch reader yields, for each item, a record or an ``InputError``, so that one bad item does not stop the rest.
A fault of the whole file is raised.
"""
