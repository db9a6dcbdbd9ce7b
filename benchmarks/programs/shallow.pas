program shallow(input, output);
{ Waves in a square basin with reflecting walls.  The shallow-water equations,
  in conservation form, are advanced by the two-step Lax-Wendroff scheme, with
  bottom friction and a time step that follows the fastest wave.  A drop falls
  at the start of each stretch between reports.
  Input: cells along a side, reports, steps between reports. }
const
  maxn = 200;
  maxedge = 201;
  gravity = 9.81;
  depth = 1.0;
  courant = 0.4;
  friction = 0.02;
  width = 10.0;
type
  field = array [0..maxedge, 0..maxedge] of real;
var
  h, u, v: field;      { height, and momentum along x and y, in the cells }
  hx, ux, vx: field;   { the same half a step later, on the faces across x }
  hy, uy, vy: field;   { and on the faces across y }
  highwater: field;
  n, reports, steps, report, step: integer;
  dx, dt, time: real;

procedure initialize;
var i, j: integer;
begin
  for i := 0 to n + 1 do
    for j := 0 to n + 1 do
    begin
      h[i, j] := depth;
      u[i, j] := 0;
      v[i, j] := 0;
      highwater[i, j] := depth
    end;
  dx := width;
  dx := dx / n;
  time := 0
end;

procedure drop(x0, y0, height: real);
var
  i, j: integer;
  r2: real;
begin
  for i := 1 to n do
    for j := 1 to n do
    begin
      r2 := sqr(i * dx - x0) + sqr(j * dx - y0);
      if r2 < 9 then
        h[i, j] := h[i, j] + height * exp(-2 * r2)
    end
end;

procedure reflect;
var k: integer;
begin
  for k := 1 to n do
  begin
    h[k, 0] := h[k, 1];
    u[k, 0] := u[k, 1];
    v[k, 0] := -v[k, 1];
    h[k, n + 1] := h[k, n];
    u[k, n + 1] := u[k, n];
    v[k, n + 1] := -v[k, n]
  end;
  for k := 1 to n do
  begin
    h[0, k] := h[1, k];
    u[0, k] := -u[1, k];
    v[0, k] := v[1, k];
    h[n + 1, k] := h[n, k];
    u[n + 1, k] := -u[n, k];
    v[n + 1, k] := v[n, k]
  end
end;

function timestep: real;
var
  i, j: integer;
  speed, fastest: real;
begin
  fastest := 0;
  for i := 1 to n do
    for j := 1 to n do
    begin
      speed := (abs(u[i, j]) + abs(v[i, j])) / h[i, j] + sqrt(gravity * h[i, j]);
      if speed > fastest then
        fastest := speed
    end;
  timestep := courant * dx / fastest
end;

{ The flux of momentum q along its own direction. }
function flux(q, h: real): real;
begin
  flux := sqr(q) / h + gravity / 2 * sqr(h)
end;

procedure halfstep;
var
  i, j: integer;
  c: real;
begin
  c := dt / (2 * dx);
  for i := 0 to n do
    for j := 1 to n do
    begin
      hx[i, j] := (h[i + 1, j] + h[i, j]) / 2 - c * (u[i + 1, j] - u[i, j]);
      ux[i, j] := (u[i + 1, j] + u[i, j]) / 2
                  - c * (flux(u[i + 1, j], h[i + 1, j]) - flux(u[i, j], h[i, j]));
      vx[i, j] := (v[i + 1, j] + v[i, j]) / 2
                  - c * (u[i + 1, j] * v[i + 1, j] / h[i + 1, j] - u[i, j] * v[i, j] / h[i, j])
    end;
  for i := 1 to n do
    for j := 0 to n do
    begin
      hy[i, j] := (h[i, j + 1] + h[i, j]) / 2 - c * (v[i, j + 1] - v[i, j]);
      uy[i, j] := (u[i, j + 1] + u[i, j]) / 2
                  - c * (u[i, j + 1] * v[i, j + 1] / h[i, j + 1] - u[i, j] * v[i, j] / h[i, j]);
      vy[i, j] := (v[i, j + 1] + v[i, j]) / 2
                  - c * (flux(v[i, j + 1], h[i, j + 1]) - flux(v[i, j], h[i, j]))
    end
end;

procedure fullstep;
var
  i, j: integer;
  c, damping: real;
begin
  c := dt / dx;
  damping := 1 - friction * dt;
  for i := 1 to n do
    for j := 1 to n do
    begin
      h[i, j] := h[i, j] - c * (ux[i, j] - ux[i - 1, j]) - c * (vy[i, j] - vy[i, j - 1]);
      u[i, j] := damping * u[i, j]
                 - c * (flux(ux[i, j], hx[i, j]) - flux(ux[i - 1, j], hx[i - 1, j]))
                 - c * (uy[i, j] * vy[i, j] / hy[i, j]
                        - uy[i, j - 1] * vy[i, j - 1] / hy[i, j - 1]);
      v[i, j] := damping * v[i, j]
                 - c * (ux[i, j] * vx[i, j] / hx[i, j]
                        - ux[i - 1, j] * vx[i - 1, j] / hx[i - 1, j])
                 - c * (flux(vy[i, j], hy[i, j]) - flux(vy[i, j - 1], hy[i, j - 1]))
    end
end;

procedure markhighwater;
var i, j: integer;
begin
  for i := 1 to n do
    for j := 1 to n do
      if h[i, j] > highwater[i, j] then
        highwater[i, j] := h[i, j]
end;

procedure diagnose;
var
  i, j: integer;
  volume, kinetic, potential, lowest, highest: real;
begin
  volume := 0;
  kinetic := 0;
  potential := 0;
  lowest := h[1, 1];
  highest := h[1, 1];
  for i := 1 to n do
    for j := 1 to n do
    begin
      volume := volume + h[i, j];
      kinetic := kinetic + (sqr(u[i, j]) + sqr(v[i, j])) / (2 * h[i, j]);
      potential := potential + gravity / 2 * sqr(h[i, j] - depth);
      if h[i, j] < lowest then
        lowest := h[i, j];
      if h[i, j] > highest then
        highest := h[i, j]
    end;
  writeln(time:10:5, volume * sqr(dx):12:5, kinetic * sqr(dx):10:5, potential * sqr(dx):10:5,
          lowest:10:5, highest:10:5)
end;

{ How much of the basin has been under water higher than each level. }
procedure floodtable;
var i, j, level, cells: integer;
begin
  for level := 1 to 4 do
  begin
    cells := 0;
    for i := 1 to n do
      for j := 1 to n do
        if highwater[i, j] > depth + level / 50 then
          cells := cells + 1;
    writeln('cells that rose by', 2 * level:2, ' cm', cells:8)
  end
end;

begin
  read(n, reports, steps);
  initialize;
  writeln('      time      volume   kinetic potential    lowest   highest');
  for report := 1 to reports do
  begin
    drop(2 + (3 * report) mod 7, 2 + (5 * report + 1) mod 6, 0.25);
    for step := 1 to steps do
    begin
      reflect;
      dt := timestep;
      halfstep;
      fullstep;
      markhighwater;
      time := time + dt
    end;
    diagnose
  end;
  floodtable
end.
