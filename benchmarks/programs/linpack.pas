program linpack(input, output);
{ Solves dense systems of linear equations by Gaussian elimination with partial
  pivoting, organized as LINPACK is: the matrix is stored by columns and all the
  work is done in the level 1 BLAS.  Each system is solved twice, once with plain
  loops in the BLAS and once with the loops unrolled by hand.
  Input: the order, the number of systems. }
const
  lda = 401;
type
  vector = array [1..lda] of real;
  matrix = array [1..lda] of vector;   { a[j] is column j }
  pivots = array [1..lda] of integer;
var
  a: matrix;
  b, x: vector;
  ipvt: pivots;
  n, systems, seed: integer;
  unrolled: boolean;

{ Park and Miller's generator, without overflow. }
function uniform: real;
begin
  seed := 16807 * (seed mod 127773) - 2836 * (seed div 127773);
  if seed <= 0 then
    seed := seed + 2147483647;
  uniform := seed / 2147483647
end;

{ The position of the largest magnitude in dx[first..last]. }
function idamax(first, last: integer; var dx: vector): integer;
var
  i, best: integer;
  dmax: real;
begin
  best := first;
  dmax := abs(dx[first]);
  for i := first + 1 to last do
    if abs(dx[i]) > dmax then
    begin
      best := i;
      dmax := abs(dx[i])
    end;
  idamax := best
end;

{ dx := da * dx }
procedure dscal(first, last: integer; da: real; var dx: vector);
var i, m: integer;
begin
  if unrolled then
  begin
    m := (last - first + 1) mod 5;
    for i := first to first + m - 1 do
      dx[i] := da * dx[i];
    i := first + m;
    while i <= last do
    begin
      dx[i] := da * dx[i];
      dx[i + 1] := da * dx[i + 1];
      dx[i + 2] := da * dx[i + 2];
      dx[i + 3] := da * dx[i + 3];
      dx[i + 4] := da * dx[i + 4];
      i := i + 5
    end
  end
  else
    for i := first to last do
      dx[i] := da * dx[i]
end;

{ dy := dy + da * dx }
procedure daxpy(first, last: integer; da: real; var dx, dy: vector);
var i, m: integer;
begin
  if (first <= last) and (da <> 0) then
    if unrolled then
    begin
      m := (last - first + 1) mod 4;
      for i := first to first + m - 1 do
        dy[i] := dy[i] + da * dx[i];
      i := first + m;
      while i <= last do
      begin
        dy[i] := dy[i] + da * dx[i];
        dy[i + 1] := dy[i + 1] + da * dx[i + 1];
        dy[i + 2] := dy[i + 2] + da * dx[i + 2];
        dy[i + 3] := dy[i + 3] + da * dx[i + 3];
        i := i + 4
      end
    end
    else
      for i := first to last do
        dy[i] := dy[i] + da * dx[i]
end;

function ddot(first, last: integer; var dx, dy: vector): real;
var
  i, m: integer;
  sum: real;
begin
  sum := 0;
  if unrolled then
  begin
    m := (last - first + 1) mod 5;
    for i := first to first + m - 1 do
      sum := sum + dx[i] * dy[i];
    i := first + m;
    while i <= last do
    begin
      sum := sum + dx[i] * dy[i] + dx[i + 1] * dy[i + 1] + dx[i + 2] * dy[i + 2]
                 + dx[i + 3] * dy[i + 3] + dx[i + 4] * dy[i + 4];
      i := i + 5
    end
  end
  else
    for i := first to last do
      sum := sum + dx[i] * dy[i];
  ddot := sum
end;

{ Factors a in place.  info is 0, or a column whose pivot is zero. }
procedure dgefa(var a: matrix; n: integer; var ipvt: pivots; var info: integer);
var
  j, k, l: integer;
  t: real;
begin
  info := 0;
  for k := 1 to n - 1 do
  begin
    l := idamax(k, n, a[k]);
    ipvt[k] := l;
    if a[k][l] = 0 then
      info := k
    else
    begin
      if l <> k then
      begin
        t := a[k][l];
        a[k][l] := a[k][k];
        a[k][k] := t
      end;
      dscal(k + 1, n, -1 / a[k][k], a[k]);
      for j := k + 1 to n do
      begin
        t := a[j][l];
        if l <> k then
        begin
          a[j][l] := a[j][k];
          a[j][k] := t
        end;
        daxpy(k + 1, n, t, a[k], a[j])
      end
    end
  end;
  ipvt[n] := n;
  if a[n][n] = 0 then
    info := n
end;

{ Solves a x = b, or the transposed system, with the factors from dgefa. }
procedure dgesl(var a: matrix; n: integer; var ipvt: pivots; var b: vector;
                transposed: boolean);
var
  k, l: integer;
  t: real;
begin
  if transposed then
  begin
    for k := 1 to n do
      b[k] := (b[k] - ddot(1, k - 1, a[k], b)) / a[k][k];
    for k := n - 1 downto 1 do
    begin
      b[k] := b[k] + ddot(k + 1, n, a[k], b);
      l := ipvt[k];
      t := b[l];
      b[l] := b[k];
      b[k] := t
    end
  end
  else
  begin
    for k := 1 to n - 1 do
    begin
      l := ipvt[k];
      t := b[l];
      b[l] := b[k];
      b[k] := t;
      daxpy(k + 1, n, t, a[k], b)
    end;
    for k := n downto 1 do
    begin
      b[k] := b[k] / a[k][k];
      daxpy(1, k - 1, -b[k], a[k], b)
    end
  end
end;

{ A random matrix.  With b and x as right-hand sides, the system and its
  transpose are both solved by a vector of ones. }
procedure matgen(var a: matrix; n: integer; var b, x: vector);
var i, j: integer;
begin
  for j := 1 to n do
    for i := 1 to n do
      a[j][i] := 4 * uniform - 2;
  for i := 1 to n do
  begin
    b[i] := 0;
    x[i] := 0
  end;
  for j := 1 to n do
    for i := 1 to n do
    begin
      b[i] := b[i] + a[j][i];
      x[j] := x[j] + a[j][i]
    end
end;

procedure solveall;
var
  s, i, info, swaps, solved: integer;
  logdet, error: real;
begin
  seed := 1325;
  swaps := 0;
  solved := 0;
  logdet := 0;
  for s := 1 to systems do
  begin
    matgen(a, n, b, x);
    dgefa(a, n, ipvt, info);
    if info = 0 then
    begin
      dgesl(a, n, ipvt, b, false);
      dgesl(a, n, ipvt, x, true);
      error := 0;
      for i := 1 to n do
      begin
        error := error + abs(b[i] - 1) + abs(x[i] - 1);
        logdet := logdet + ln(abs(a[i][i]));
        if ipvt[i] <> i then
          swaps := swaps + 1
      end;
      if error < 1e-5 then
        solved := solved + 1
    end
  end;
  writeln('  systems solved     ', solved:12);
  writeln('  row interchanges   ', swaps:12);
  writeln('  mean log |det|     ', logdet / systems:12:5)
end;

begin
  read(n, systems);
  writeln('rolled BLAS');
  unrolled := false;
  solveall;
  writeln('unrolled BLAS');
  unrolled := true;
  solveall
end.
