program comment(output);
begin
  (* never closed
  writeln
end.
