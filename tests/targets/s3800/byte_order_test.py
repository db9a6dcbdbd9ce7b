"""Free Pascal programs that reveal the order of bytes."""

from tests.driver.samples import save

HEADING = """program order; {$mode objfpc}
type Quad = array [0..3] of Byte; Node = record key: LongInt; link: Pointer end;
var n: LongInt = $01020304; q: Quad; d: Double; raw: Pointer; b: PByte; w: PWord; p: PLongInt;
  r: Node; all: array [1..2] of Pointer; seen: Quad absolute n; s: AnsiString;
  letters: set of Char;
function First(const data): Byte; begin Result := PByte(@data)^ end;
function Same(p: Pointer): Pointer; begin Result := p end;
procedure Wipe(var data; size: LongInt); begin FillChar(data, size, 0) end;
begin
"""

REVEALING = [
    "b := @n; Write(b^)",
    "raw := @n; w := raw; Write(w[1])",
    "Write(First(n))",
    "Write(seen[0])",
    "Write(Quad(n)[0])",
    "Move(n, q, 4)",
    "letters := ['a']; Write(PByte(@letters)[12])",
    "r.link := @d; all[1] := Same(r.link); Write(PLongInt(all[1])^)",
    "GetMem(p, 8); p^ := 1; Write((PByte(p) + 1)^)",
    "s := 'abcd'; Write(PLongInt(PChar(s))^)",
]

INDIFFERENT = """
  {$ifdef ENDIAN_BIG} Write('big') {$endif} {$ifdef ENDIAN_LITTLE} Write('little') {$endif};
  GetMem(p, 8); GetMem(b, 8); b^ := 5; p[1] := 6; Write(' ', b^, PLongInt(PByte(p) + 4)^);
  Move(PByte(p)[4], n, 4); Write(n); Wipe(n, 4); Wipe(d, 8); Write(n);
  s := 'a'; q[0] := 7; Write(First(PChar(s)^), First(q), ' ');
  n := $3F800000; Write(PSingle(@n)^:0:1)"""


def run(vpc, folder, statements, *flags):
    return vpc("run", "-O0", *flags, save(folder, "order.pas", f"{HEADING}{statements}\nend."))


def test_a_dependence_on_the_order_is_refused_by_name(vpc, folder):
    for statements in REVEALING:
        result = run(vpc, folder, statements, "--target=s3800")
        assert result.status == 1 and "needs little-endian byte order" in result.err, statements


def test_the_refusal_can_be_waived(vpc, folder):
    assert run(vpc, folder, REVEALING[0], "--target=s3800", "-dANY_BYTE_ORDER").out == "1"
    assert run(vpc, folder, REVEALING[0], "--target=vm").out == "4"


def test_addresses_that_reveal_nothing_are_accepted(vpc, folder):
    for target, order in (("s3800", "big"), ("vm", "little")):
        result = run(vpc, folder, INDIFFERENT, f"--target={target}")
        assert result.out == f"{order} 5660977 1.0", result
