"""Prints what the library makes of stdin, without Invigil or an adapter."""

import sys

import tomllib

try:
    print(ascii(tomllib.load(sys.stdin.buffer)))
except Exception as error:
    print(type(error).__name__)
