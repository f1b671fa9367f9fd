"""A pack as one web page that plays it. The player is in resources/web."""
