{ Finds the plane that halves a cloud of particles, by a loop over one field of a large array of
  nested records. With -dSOA it needs the plug-in aos_to_soa, which gives that field its own array. }
program particles(input, output);
type
  vector = record x, y, z: real end;
  particle = record
    position, velocity: vector;
    mass, charge: real
  end;
var
  {$ifdef SOA} {!vpc aos_to_soa(cloud)} {$endif}
  cloud: array [1..500000] of particle;
  count, steps, step, left, i: longint;
  plane: real;
begin
  read(count, steps);
  for i := 1 to count do
    cloud[i].position.x := sqrt(i);
  plane := 0;
  for step := 1 to steps do
  begin
    left := 0;
    for i := 1 to count do
      if cloud[i].position.x < plane then
        left := left + 1;
    plane := plane + 20 * (0.5 - left / count)
  end;
  writeln(plane:0:3)
end.
