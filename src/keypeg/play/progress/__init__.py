"""Getting better: what past games cost, how that has changed, and the mistakes in them."""
