{ Default widths, and the formats that only --check=all refuses. }
program formats(output);
begin
  writeln(7, true, 'c', 'text', -1.5);
  writeln(7:0, 2.5:3:0, 'gone':0, 'c':0);
  write('open');
  page
end.
