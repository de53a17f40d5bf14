"""HullGrams: the silhouette is the convex hull of the pieces."""
