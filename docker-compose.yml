# Neo4j with Graph Data Science, for those who prefer it to the server that namesakes manages.
#
#   export NEO4J_URI=bolt://localhost:7687 NEO4J_PASSWORD=...   (eight characters or more, and no "/")
#   docker compose up --wait
services:
  neo4j:
    image: neo4j:5.26-community
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to a password of eight characters or more}"
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_server_memory_heap_max__size: "${NAMESAKES_HEAP:-4g}"
      NEO4J_server_memory_pagecache_size: "${NAMESAKES_PAGE_CACHE:-1g}"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
    volumes:
      - data:/data
    # The image starts without GDS when its download fails, so health means that GDS answers.
    healthcheck:
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell "RETURN gds.version()"
      interval: 10s
      timeout: 20s
      retries: 6
      start_period: 2m

volumes:
  data:
