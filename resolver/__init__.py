"""From mentions to people: vectors, edges, communities, classifiers, identity and evaluation."""
