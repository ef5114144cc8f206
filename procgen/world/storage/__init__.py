"""Where tiles are kept: the cache of chunks, the edits over them, and saves. See `tiles`."""
