{ Trees that are laid out in arrays, and subdivisions whose parts share their ends. Each has a twin
  whose calls do meet. }
program heapsandends(input, output);
const size = 1200;
var
  a: array [-3..size] of integer;
  data: array [1..300] of integer;
  n, i: integer;

procedure build(k, low, high: integer); { expect: vector }
var middle: integer;
begin
  if low = high then a[k] := data[low]
  else
  begin
    middle := (low + high) div 2;
    build(2 * k, low, middle); build(2 * k + 1, middle + 1, high);
    a[k] := (a[2 * k] * 3 - a[2 * k + 1]) mod 1009
  end
end;

{ Node 0 is its own first child, and from node -1 the calls come back to nodes that they have left. }
procedure paint(k, depth, x: integer); { expect: vector }
begin
  a[k] := (a[k] * 5 + x) mod 1009;
  if (depth > 0) and (k >= -1) then
  begin
    paint(3 * k + 2, depth - 1, x + 1); paint(3 * k, depth - 1, 2 * x); paint(3 * k + 1, depth - 1, 7)
  end
end;

procedure overlap(k, x: integer); { expect: scalar }
begin
  a[k] := (a[k] * 5 + x) mod 1009;
  if k < n then begin overlap(2 * k, x + 1); overlap(2 * k + 2, 2 * x) end
end;

procedure nephews(k: integer); { expect: scalar }
begin
  a[k] := (a[k] * 5 + a[2 * k + 2]) mod 1009;
  if k < n then begin nephews(2 * k); nephews(2 * k + 1) end
end;

procedure displace(low, high, x: integer); { expect: vector }
var middle: integer;
begin
  if high - low > 1 then
  begin
    middle := (low + high) div 2;
    a[middle] := (a[low] * 3 + a[high] + x) mod 1009;
    displace(low, middle, x + 1); displace(middle, high, 2 * x)
  end
end;

procedure smear(low, high: integer); { expect: scalar }
begin
  if high - low > 1 then
  begin
    a[high] := (a[low] * 3 + a[high]) mod 1009;
    smear(low, (low + high) div 2); smear((low + high) div 2, high)
  end
end;

procedure show;
var i, hash: integer;
begin
  hash := 0;
  for i := -3 to size do begin hash := (hash * 31 + a[i]) mod 1000003; a[i] := (i * 7) mod 45 end;
  write(hash:8)
end;

begin
  read(n);
  for i := 1 to 300 do data[i] := i * i mod 97;
  for i := -3 to size do a[i] := 0;
  build(1, 1, n); show;
  for i := -1 to 1 do begin paint(i, 5, 1); show end;
  overlap(1, 1); show; nephews(1); show;
  displace(0, 4 * n, 1); show; smear(0, n); show;
  writeln
end.
