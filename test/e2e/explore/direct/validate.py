"""Calls the Python validator with no adapter between: validate SCHEMA INSTANCE …"""

import json
import sys

from jsonschema import Draft202012Validator
from referencing import Registry

values = [json.loads(text) for text in sys.argv[1:]]
for schema, instance in zip(values[::2], values[1::2], strict=True):
    print(json.dumps(Draft202012Validator(schema, registry=Registry()).is_valid(instance)))
