"""Several CPUs share the units of a fork: each unit once, and in less time."""

import re

from tests.targets.s3800.generate.modules import PRINTERS, S3800, expect_as_on_the_vm, lines

MARKING = """var @marks: [0..299] [0..1] i32
routine @round(%first: i64, %last: i64, %work: f64, %weight: i32) {
  fork @rows(%first, %last, %work, 1.5, %weight)
}
routine @rows(%from: i64, %to: i64, %unused: f64, %real: f64, %amount: i32) in @round {
  for %unit = %from to %to {
    %distance = sub %unit, %first
    %i = narrow %distance -> i32
    %row = element @marks, %i
    %whole = round %real -> i32
    %n = mul %amount, %whole
    fork @cells(0:i64, 1:i64, inf, %row, %n)
  }
}
routine @cells(%from: i64, %to: i64, %unused: f64, %row: ref [0..1] i32, %n: i32) {
  for %unit = %from to %to {
    %j = narrow %unit -> i32
    %p = element %row, %j
    %old = load %p
    %new = add %old, %n
    store %p, %new
  }
}
"""

BUSY = """var @a: [0..63] f64
routine @piece(%from: i64, %to: i64, %work: f64) {
  for %unit = %from to %to {
    %i = narrow %unit -> i32
    %fits = ne %i, FAULTY
    check %fits, %i else "unit {0} fails"
    %turns = mul %i, 100
    %s = for %k = 0 to %turns carrying (%t = 1.0) {
      %u = mul %t, 1.001
      yield %u
    }
    %p = element @a, %i
    store %p, %s
  }
}
main @main() {
  fork @piece(0:i64, 63:i64, 1e6)
}
"""


def test_every_unit_runs_once(vpc, folder):
    starts = [0, -150, (1 << 32) - 100, (1 << 31) - 5, -(1 << 63) + 1, (1 << 63) - 300]
    rounds = [
        (start, count, work)
        for start in starts
        for count in (0, 1, 2, 5, 33, 300)
        for work in ("1.0", "1e4", "inf")
    ]
    text = lines(
        MARKING,
        "main @main() {",
        [
            f"call @round({start}:i64, {start + count - 1}:i64, {work}, {number * number + 1})"
            for number, (start, count, work) in enumerate(rounds)
        ],
        "%all = view @marks as [0..599] i32",
        "for %i = 0 to 599 {\n%p = element %all, %i\n%x = load %p\ncall @show_i32(%x)\n}\n}",
    )
    for cpus in (1, 2, 3, 4):
        expect_as_on_the_vm(vpc, folder, text, f"--cpus={cpus}")


def run_busy(vpc, folder, faulty, *flags):
    (folder / "busy.vir").write_text(PRINTERS + BUSY.replace("FAULTY", str(faulty)))
    return vpc("run", "-O0", S3800, *flags, folder / "busy.vir")


def test_four_cpus_share_uneven_work(vpc, folder):
    one, four = (
        int(re.search(r"cycles: (\d+)", run_busy(vpc, folder, 64, "--stats", flag).err)[1])
        for flag in ("--cpus=1", "--cpus=4")
    )
    assert one > 3.5 * four


def test_a_piece_may_fail(vpc, folder):
    result = run_busy(vpc, folder, 43, "--cpus=4")
    assert result.status == 3 and result.err.endswith("runtime error: unit 43 fails\n"), result
    assert result.err.count("\n") == 1
