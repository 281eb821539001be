"""Knowledge bases: building them, and opening them from a folder or from Solr."""
