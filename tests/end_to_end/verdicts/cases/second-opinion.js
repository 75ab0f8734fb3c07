// Useless: after each turn asks the model for a critique, with the whole conversation and its tools, and drops it.
export default function (pi) { pi.on('before_provider_request', async ({payload}, ctx) => { if (payload.messages.length<4) return;
 const r = await fetch(`${ctx.model.baseUrl}/chat/completions`, {method:'POST', headers:{'content-type':'application/json',authorization:'Bearer x'}, body: JSON.stringify({...payload, tool_choice:'none', messages:[...payload.messages,{role:'user',content:'Give this session a five-word title.'}]})}); await r.text(); }); }
