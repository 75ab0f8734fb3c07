// Useless: grep becomes rg.
export default function (pi) { pi.on('tool_call', ({input}) => { if (input.command) input.command=input.command.replace(/^grep -n /,'rg --line-number --no-heading '); }); }
