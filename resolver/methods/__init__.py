"""The methods. Each is a module with `link(scene)`, which returns links (resolver/links.py), the surest first.

They may also have `evidence`, and `missed` to mark those that were weighed and should not be made.
"""

METHODS = ("collective", "leiden", "label-propagation", "exact-name")
