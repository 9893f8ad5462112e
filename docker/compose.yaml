name: findspot

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to at least 8 characters}
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_server_http_enabled: "false"
      NEO4J_server_memory_heap_max__size: 2g
    ports:
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/7687"]
      interval: 5s
      retries: 60

  dashboard:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD}
    ports:
      - 127.0.0.1:8501:8501
    volumes:
      - home:/home/findspot
      - ${FINDSPOT_FILES:-../examples}:/files:ro
    depends_on:
      neo4j:
        condition: service_healthy

volumes:
  graph:
  home:
