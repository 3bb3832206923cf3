// The version of the Graph Data Science library, which fails on a server without it. No parameters.
RETURN gds.version() AS version
