program routines(output);
var x: real;
function half(x: real): real; begin half := x / 2 end;
function whole(x: real): integer; begin whole := 1 end;
function shared(var x: real): real; begin shared := x end;
procedure show(x: real); begin end;
procedure apply(function f(x: real): real); begin f := 1 end;
begin
  apply(half);
  apply(whole);
  apply(shared);
  apply(show);
  apply(sin);
  apply(half(1));
  apply(x)
end.
