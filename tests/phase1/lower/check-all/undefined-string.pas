{ flags: --check=all }
program fails(output);
var s: packed array [1..2] of char;
begin
  s[1] := 'a';
  writeln(s) { fails here }
end.
