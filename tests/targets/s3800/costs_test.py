"""What phase 2 makes of the S-3800's description."""

import json

from tests.driver.samples import save
from tests.runner.programs import PREPARATION

LOOPS = """program loops(input, output);
var a, b, x: array [0..2000] of real; p: array [1..2000] of integer;
    m: array [1..512, 1..512] of real; i, j, n: integer; s: real;
begin
  for i := 1 to 2000 do read(a[i], b[i], p[i]);
  read(n); s := 0;
  for i := 1 to 2000 do x[i] := b[i] - a[i] * x[i - 1];
  for i := 1 to 2000 do s := s + a[i] * b[i];
  for i := 1 to 2000 do a[p[i]] := b[p[i]];
  for j := 1 to n do
    for i := 1 to n do m[i, j] := m[i, j] + j;
  writeln(x[n], s, a[n], m[n, n])
end.
"""


def test_iterations_sums_and_lists_are_vectorized_and_bank_conflicts_avoided(vpc, folder):
    passes = f"--passes={PREPARATION},promote,simplify,vectorize"
    result = vpc("report", "--format=json", "--target=s3800", passes, save(folder, "a.pas", LOOPS))
    loops = {loop["line"]: loop for loop in json.loads(result.out)["loops"]}
    assert [line for line in (7, 8, 9, 10) if not loops[line]["vector"]] == [], result
    assert "first-order iteration" in loops[7]["methods"][0], result
