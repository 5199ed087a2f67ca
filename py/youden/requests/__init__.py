"""One function a question: text as typed in, a result or errors by field out.

A result holds numbers at its top level and all that is shown as text under `words`. The page
and the command line are two fronts on these functions.
"""
