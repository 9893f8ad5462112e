MATCH ()-[r:UNREVIEWED]->() RETURN count(r) AS n
