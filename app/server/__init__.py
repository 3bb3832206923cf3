"""The Neo4j server: the one managed for a workspace, or the user's own."""
