program argon(input, output);
{ Molecular dynamics of liquid argon: Lennard-Jones atoms in a periodic box, in
  reduced units.  The atoms start on a face-centred cubic lattice and move by
  the velocity Verlet method.  Forces come from a list of neighbours, which is
  rebuilt when some atom has moved half the thickness of its skin.
  Input: lattice cells along a side, reports, steps between reports. }
const
  maxatoms = 2048;
  maxpairs = 120000;
  bins = 10;
  density = 0.8442;
  starttemp = 1.44;
  dt = 0.004;
  skin = 0.3;
type
  coordinates = array [1..maxatoms] of real;
var
  x, y, z, vx, vy, vz, fx, fy, fz, x0, y0, z0: coordinates;
  first: array [0..maxatoms] of integer;   { i's neighbours follow first[i - 1] }
  neighbour: array [1..maxpairs] of integer;
  histogram: array [1..bins] of integer;
  cells, n, reports, steps, report, step, seed, rebuilds: integer;
  box, cutoff, potential, virial: real;

function uniform: real;
begin
  seed := 16807 * (seed mod 127773) - 2836 * (seed div 127773);
  if seed <= 0 then
    seed := seed + 2147483647;
  uniform := seed / 2147483647
end;

procedure lattice;
var
  i, j, k: integer;
  a: real;

  procedure place(p, q, r: integer);
  begin
    n := n + 1;
    x[n] := a * (2 * i + p) / 2;
    y[n] := a * (2 * j + q) / 2;
    z[n] := a * (2 * k + r) / 2
  end;

begin
  a := exp(ln(4 / density) / 3);
  box := cells * a;
  cutoff := 2.5;
  if cutoff > 0.45 * box then
    cutoff := 0.45 * box;
  n := 0;
  for i := 0 to cells - 1 do
    for j := 0 to cells - 1 do
      for k := 0 to cells - 1 do
      begin
        place(0, 0, 0);
        place(1, 1, 0);
        place(1, 0, 1);
        place(0, 1, 1)
      end
end;

function kinetic: real;
var
  i: integer;
  sum: real;
begin
  sum := 0;
  for i := 1 to n do
    sum := sum + sqr(vx[i]) + sqr(vy[i]) + sqr(vz[i]);
  kinetic := sum / 2
end;

procedure randomvelocities(var v: coordinates);
var
  i: integer;
  drift: real;
begin
  drift := 0;
  for i := 1 to n do
  begin
    v[i] := uniform;
    drift := drift + v[i]
  end;
  for i := 1 to n do
    v[i] := v[i] - drift / n
end;

procedure settemperature(wanted: real);
var
  i: integer;
  scale: real;
begin
  scale := sqrt(3 * n * wanted / (2 * kinetic));
  for i := 1 to n do
  begin
    vx[i] := scale * vx[i];
    vy[i] := scale * vy[i];
    vz[i] := scale * vz[i]
  end
end;

{ The nearest image of a separation. }
function image(d: real): real;
begin
  if d > box / 2 then
    image := d - box
  else if d < -box / 2 then
    image := d + box
  else
    image := d
end;

function distance2(i, j: integer): real;
begin
  distance2 := sqr(image(x[i] - x[j])) + sqr(image(y[i] - y[j])) + sqr(image(z[i] - z[j]))
end;

procedure wrap(var c, saved: coordinates);
var i: integer;
begin
  for i := 1 to n do
  begin
    if c[i] < 0 then
      c[i] := c[i] + box
    else if c[i] >= box then
      c[i] := c[i] - box;
    saved[i] := c[i]
  end
end;

procedure buildlist;
var
  i, j, count: integer;
  reach2: real;
begin
  wrap(x, x0);
  wrap(y, y0);
  wrap(z, z0);
  reach2 := sqr(cutoff + skin);
  count := 0;
  first[0] := 0;
  for i := 1 to n do
  begin
    for j := i + 1 to n do
      if distance2(i, j) < reach2 then
      begin
        count := count + 1;
        neighbour[count] := j
      end;
    first[i] := count
  end;
  rebuilds := rebuilds + 1
end;

function listisstale: boolean;
var
  i: integer;
  moved, most: real;
begin
  most := 0;
  for i := 1 to n do
  begin
    moved := sqr(x[i] - x0[i]) + sqr(y[i] - y0[i]) + sqr(z[i] - z0[i]);
    if moved > most then
      most := moved
  end;
  listisstale := most > sqr(skin / 2)
end;

procedure forces;
var
  i, j, k: integer;
  dx, dy, dz, r2, s2, s6, f: real;
begin
  for i := 1 to n do
  begin
    fx[i] := 0;
    fy[i] := 0;
    fz[i] := 0
  end;
  potential := 0;
  virial := 0;
  for i := 1 to n do
    for k := first[i - 1] + 1 to first[i] do
    begin
      j := neighbour[k];
      dx := image(x[i] - x[j]);
      dy := image(y[i] - y[j]);
      dz := image(z[i] - z[j]);
      r2 := dx * dx + dy * dy + dz * dz;
      if r2 < sqr(cutoff) then
      begin
        s2 := 1 / r2;
        s6 := s2 * s2 * s2;
        f := 24 * s6 * (2 * s6 - 1) * s2;
        potential := potential + 4 * s6 * (s6 - 1);
        virial := virial + f * r2;
        fx[i] := fx[i] + f * dx;
        fy[i] := fy[i] + f * dy;
        fz[i] := fz[i] + f * dz;
        fx[j] := fx[j] - f * dx;
        fy[j] := fy[j] - f * dy;
        fz[j] := fz[j] - f * dz
      end
    end
end;

procedure advance(var c, rate: coordinates; time: real);
var i: integer;
begin
  for i := 1 to n do
    c[i] := c[i] + time * rate[i]
end;

procedure kick;
begin
  advance(vx, fx, dt / 2);
  advance(vy, fy, dt / 2);
  advance(vz, fz, dt / 2)
end;

procedure pairdistribution;
var
  i, j, bin: integer;
  r: real;
begin
  for bin := 1 to bins do
    histogram[bin] := 0;
  for i := 1 to n - 1 do
    for j := i + 1 to n do
    begin
      r := sqrt(distance2(i, j));
      if r < cutoff then
      begin
        bin := trunc(bins * r / cutoff) + 1;
        histogram[bin] := histogram[bin] + 1
      end
    end;
  write('pairs by distance:');
  for bin := 1 to bins do
    write(' ', histogram[bin]:1);
  writeln
end;

begin
  read(cells, reports, steps);
  seed := 87287;
  rebuilds := 0;
  lattice;
  randomvelocities(vx);
  randomvelocities(vy);
  randomvelocities(vz);
  settemperature(starttemp);
  buildlist;
  forces;
  writeln('  step temperature   potential    pressure');
  for report := 1 to reports do
  begin
    for step := 1 to steps do
    begin
      kick;
      advance(x, vx, dt);
      advance(y, vy, dt);
      advance(z, vz, dt);
      if listisstale then
        buildlist;
      forces;
      kick
    end;
    writeln(report * steps:6, 2 * kinetic / (3 * n):12:4, potential / n:12:4,
            density * (2 * kinetic + virial) / (3 * n):12:4)
  end;
  writeln(n:1, ' atoms, ', rebuilds:1, ' neighbour lists');
  pairdistribution
end.
