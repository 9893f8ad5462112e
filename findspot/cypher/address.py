"""Where a Neo4j server is, and how to log in to it."""

import os
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Address:
    """Where a Neo4j database is, and how to log in."""

    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None
    """None means the server's default."""

    @property
    def is_routed(self) -> bool:
        return self.uri.lower().startswith("neo4j")

    @classmethod
    def from_environment(cls) -> "Address | None":
        """Return the user's own server, if NEO4J_URI names one."""
        if not os.environ.get("NEO4J_URI"):
            return None
        return cls(
            os.environ["NEO4J_URI"],
            os.environ.get("NEO4J_USERNAME") or "neo4j",
            os.environ.get("NEO4J_PASSWORD", ""),
            os.environ.get("NEO4J_DATABASE") or None,
        )
