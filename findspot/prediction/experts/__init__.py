"""Each expert has one way to tell a likely link. `catalogue` names them all."""
