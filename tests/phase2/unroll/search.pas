{ flags: --passes=promote,simplify,unroll,simplify --check=none }
program search(input, output);
var a: array [0..99] of integer;
  i, k, n: integer;
  found: boolean;
begin
  read(n, a[n]);
  for i := 1 to n do
  begin
    k := 1;
    found := false;
    while not found and (k <= 3) do { becomes three tests }
    begin
      found := a[i + k] = n;
      k := k + 1
    end;
    a[i] := k;
    k := 1;
    while (k <= 3) and (a[k] > 0) do { stays: the data decide how far it steps }
      k := a[k];
    a[0] := k
  end;
  writeln(a[n])
end.
