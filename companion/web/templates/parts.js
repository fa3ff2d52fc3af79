{% for game in games %}import * as part{{ loop.index }} from "/parts/{{ game }}/script.js";
{% endfor %}
export const PARTS = { {% for game in games %}{{ game | tojson }}: part{{ loop.index }}, {% endfor %}};
