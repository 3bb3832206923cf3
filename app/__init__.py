"""Who is who in a pile of names."""
