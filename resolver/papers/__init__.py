"""The parts of the published methods: Muther and Smith's, and Tang, Zhang, Zhang and Li's."""
