"""Labels that stand for something other than text. They lie in the private planes of Unicode.

Ranges may start alike, since each is used in machines of its own.
"""

_PLANE_15, _PLANE_16 = 0xF0000, 0x100000

FIRST_MATCH = _PLANE_15  # a matcher ends each output with the number of the result that gave it
FIRST_CELL = _PLANE_15  # the reversed rules end a lemma in the symbol of its cell

# In the machine of characters a slot is three labels: the slot, and the states of the sound rules
# before and after the word.
SLOT_LABELS, ENTRY_LABELS, EXIT_LABELS = _PLANE_15, _PLANE_16, _PLANE_16 + 0x8000

FIRST_VALUE = _PLANE_16  # the audit writes a variable's value into a clause, above all slots
