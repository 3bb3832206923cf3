"""Queries as .cypher files, and the thin layer that runs them."""
