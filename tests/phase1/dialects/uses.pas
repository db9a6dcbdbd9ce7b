{ flags: --std=auto }
program turbo;
uses crt;
begin
end.
