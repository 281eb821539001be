"""The Solr store, for a single server or SolrCloud."""
