program Alternating(output);
{ Values that flip in each iteration, and what they are after odd and even counts. }
var
  Terms: array[1..100] of real;
  Picks: array[1..100] of integer;
  I, N, Side: integer;
  Sign: real;
  Wanted: boolean;
begin
  Sign := 1;
  Side := 0;
  Wanted := true;
  for N := 0 to 5 do
  begin
    for I := 1 to 100 do
    begin
      Terms[I] := 0;
      Picks[I] := 0
    end;
    for I := 2 to N * 19 do { expect: vector }
    begin
      Sign := -Sign;
      Terms[I] := Sign / I
    end;
    for I := N * 17 downto 2 do { expect: vector }
    begin
      if Wanted then Picks[I] := I + Side else Picks[I] := Side;
      Side := 7 - Side;
      Wanted := not Wanted
    end;
    writeln(Sign:5:1, Side:2, Wanted:6, Terms[2]:8:4, Terms[19]:8:4, Picks[2]:4, Picks[15]:4)
  end
end.
