"""The parts of the web edition. `tools.build_site` puts them together."""
