"""Bounds on input, each well above real use. docs/inputs.md states them."""

RECORD = 32 << 20  # characters of one record in its file
AUTHORS = 50_000  # on one paper; the longest real byline has about 15,000
NAME = 500  # characters, so at most 2,000 bytes: Neo4j indexes no value over about 8,000
IDENTIFIER = 500
LABEL = 1_500  # a venue's or an organisation's name
NESTING = 1_000
