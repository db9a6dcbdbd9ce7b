{ flags: --std=iso }
program names(output);
var answer: (so, otherwise);
begin
  answer := otherwise;
  case answer of
    so: writeln('so');
    otherwise: writeln('a constant')
  end
end.
