"""The authors' tools. pytest imports this first too, ahead of its plugins."""

import sys

# jsonschema, and so nbformat, would spend over a second on this optional checker of web addresses.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
