# The exact subscript test solves its systems with the integer set library.
LIBRARIES += -lisl
