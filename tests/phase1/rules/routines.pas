program routines(output);
type pair = record a, b: real end;
procedure lost; forward;
procedure twice; forward;
procedure twice; forward;
procedure twice; begin end;
procedure changed; forward;
function changed; begin end;
function untyped; begin untyped := 1 end;
function silent: integer; begin end;
procedure copy(f: text); begin end;
begin
end.
