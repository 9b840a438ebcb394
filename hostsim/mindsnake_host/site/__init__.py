"""The whole game as a folder of plain files, for any web host. The Python runs on Pyodide.

On the computer that builds it:
build       what the folder holds;  folder  writes it
runtime     gets Pyodide, on which  precompile.mjs  compiles the Python
licences/   what the folder must carry

In the browser, with only the standard library and nxt-python:
program     takes the server's place
address     what a link asks for
storage     settings and records;  races  a contest's logs;  keepsake  all of those as a file
drops       the files that a teacher drops on the page
webusb      the way to an NXT
static/     what is added to the page
"""
