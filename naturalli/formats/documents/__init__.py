"""Documents, read into the statements that they make.

Each format's reader gives ``Block`` values; ``outline`` turns those into passages, whatever the format.
"""

from naturalli.formats.documents.corpus import corpus_files, read_corpus
from naturalli.formats.documents.splitting import sentences

__all__ = ["corpus_files", "read_corpus", "sentences"]
