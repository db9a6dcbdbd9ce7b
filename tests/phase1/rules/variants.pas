program variants(output);
type
  shape = (circle, square, line);
  small = 1..2;
  partial = record case kind: shape of circle, square: (size: real) end;
  twice = record case boolean of true: (); false, true: () end;
  outside = record case small of 1, 2: (); 3: () end;
  mistyped = record case small of 1: (); 'a': () end;
  fractional = record case real of 1: () end;
  clash = record case b: boolean of true: (x: real); false: (x: char) end;
  figure = record case kind: shape of circle: (case boolean of false, true: ()); square, line: () end;
var p: ^figure; s: shape;
begin
  new(p, circle, true);
  new(p, square, true);
  new(p, 1);
  new(p, s);
  dispose(p, circle, 'x');
  p.kind := circle
end.
