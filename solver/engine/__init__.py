"""Models, the CP-SAT search, proofs of uniqueness, and choosing among readings."""
