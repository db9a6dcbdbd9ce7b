{ The primes up to a hundred thousand. One loop packs them into a list, and another finds the
  widest gap between two of them and where it is. }
program sieve(output);
const
  limit = 100000;
var
  composite: array [2..limit] of boolean;
  primes: array [1..limit] of integer;
  n, k, count, widest, place: integer;

begin
  for n := 2 to limit do composite[n] := false;
  for n := 2 to trunc(sqrt(limit)) do
    if not composite[n] then
      for k := n to limit div n do composite[k * n] := true;

  count := 0;
  for n := 2 to limit do
    if not composite[n] then
    begin
      count := count + 1;
      primes[count] := n
    end;

  widest := 0;
  place := 1;
  for k := 2 to count do
    if primes[k] - primes[k - 1] > widest then
    begin
      widest := primes[k] - primes[k - 1];
      place := k
    end;

  writeln(count:1, ' primes; the widest gap is ', widest:1, ', before ', primes[place]:1)
end.
