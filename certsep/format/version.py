"""The version of certsep, and of the format that it writes."""

VERSION = "0.3.0"
FORMAT = "certsep/3"
